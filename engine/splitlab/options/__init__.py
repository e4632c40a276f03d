"""What a model's options mean together, whether a lesson, Python or the command gave them."""
