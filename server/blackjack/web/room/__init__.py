"""What the pages of tables and tournaments share."""
