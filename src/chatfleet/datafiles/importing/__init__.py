"""Points from another bot: `tables` reads the file, `columns` and `sheet` make rows of it, `crediting` pays them."""
