"""One module for each way to answer a quiz. A page downloads only those that it has."""
