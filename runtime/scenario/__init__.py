"""Runs the 测试 blocks: sets a table, feeds in the listed choices, checks the outcome."""
