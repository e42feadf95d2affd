"""What version 1.0 stored, and so where the migrations begin. A new database is made from `store/db/schema.py`."""

revision = "0001"
down_revision = None
