"""The designer's tools at the table: setting a position, and turning play into a 测试."""
