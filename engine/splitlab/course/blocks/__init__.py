"""One module for each kind of block: its options, its checks and its widget's spec."""
