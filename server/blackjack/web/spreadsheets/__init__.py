"""Rows as a download, in CSV or as a workbook."""
