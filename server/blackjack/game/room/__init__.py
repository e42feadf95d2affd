"""What tables and tournaments share: members, their roles, and the commands about them."""
