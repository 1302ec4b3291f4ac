"""The bundled packs, one folder each. All content is in .sg files."""
