"""Splitlab turns Markdown lessons into a static, interactive course on decision trees."""
