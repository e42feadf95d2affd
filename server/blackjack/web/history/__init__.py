"""The pages about finished rounds."""
