"""The optional features of a playground or an explorer. A block's `controls:` chooses them."""
