foothill_add_part(runtime USES device)
