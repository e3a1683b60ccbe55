"""Lists from other tools: their preview, and updating a force from one."""
