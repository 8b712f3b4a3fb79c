foothill_add_part(ascendc USES device)
