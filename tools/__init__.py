"""Scripts that remake the files which are generated: artwork, catalogues and screenshots."""
