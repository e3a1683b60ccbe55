"""The unit editor, apart from whose unit it edits: an army's, or a roster entry's."""
