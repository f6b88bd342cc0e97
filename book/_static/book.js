// Small repairs to the theme.
