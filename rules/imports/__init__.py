"""A faction as text: the cells that organizers type and paste, and its workbook."""
