foothill_add_part(launcher USES device analysis runtime LIBRARIES Boost::context)
