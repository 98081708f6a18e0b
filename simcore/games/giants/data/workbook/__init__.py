"""The box as a workbook, for an owner to fill in."""
