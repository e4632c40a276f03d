"""What a column does to a model's predictions: to all of them, and to one."""
