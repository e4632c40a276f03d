"""What one kind of widget needs from the browser, beyond the requests that all share."""
