"""Sending each change of a room to those who follow it."""
