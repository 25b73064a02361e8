"""World Tree."""
