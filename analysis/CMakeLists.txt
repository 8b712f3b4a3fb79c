foothill_add_part(analysis USES device)
