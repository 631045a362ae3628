"""Pictures of boards: drawn as SVG, for downloads and pages without a script, and read."""
