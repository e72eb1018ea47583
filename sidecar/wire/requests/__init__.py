"""What comes in: the schemas, validation, permissions and shorthands."""
