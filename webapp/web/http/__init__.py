"""What all routes share: bodies, errors, guards, quotas and visitors."""
