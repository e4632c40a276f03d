"""What a playground learns from its points, and how that looks in the plot."""
