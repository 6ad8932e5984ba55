"""The arithmetic of the statistics, in pure Python. docs/methods.md defines each figure."""
