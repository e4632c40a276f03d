"""How a decision tree is grown, in plain Python. Read it in this order:

dataset     rows, columns and the target
questions   what a node asks
criteria    how mixed a node is, and what a question gains
splits      the search for the best question
growth      ask it, and repeat on both sides
tree        the result: predictions, accuracy and importance

Then `regrowth` for a moved row, `pruning`, `forest` and `boosting`. The rest explain, measure or
print what these grow.
"""
