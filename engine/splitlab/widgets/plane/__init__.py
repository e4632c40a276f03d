"""The parts of a playground that concern its plot: points, gestures, keys and picture."""
