"""One widget for each kind of block: its state, its actions and what it shows. No DOM."""
