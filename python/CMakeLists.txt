install(DIRECTORY foothill/ DESTINATION ${FOOTHILL_PYTHON_PACKAGE} PATTERN __pycache__ EXCLUDE)
# gdb looks for this name beside the library.
install(FILES gdb_autoload.py DESTINATION lib64 RENAME libfoothill.so-gdb.py)
install(PROGRAMS programs/foothill-op DESTINATION libexec/foothill)
install(PROGRAMS programs/msopgen programs/npu-smi DESTINATION bin)

# `foothill env` puts this folder on Python's path. Its back end is built at first use, for the
# user's torch.
install(DIRECTORY pytorch DESTINATION python PATTERN __pycache__ EXCLUDE)

# foothill_add_distribution(FOLDER NAME VERSION SUMMARY ENTRY_POINTS)
# What tells pip, pytest and torch of the packages in a folder of Python's path.
function(foothill_add_distribution folder name version summary entry_points)
  set(record ${CMAKE_CURRENT_BINARY_DIR}/records/${name})
  file(CONFIGURE OUTPUT ${record}/METADATA
       CONTENT "Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\nSummary: ${summary}\n")
  file(CONFIGURE OUTPUT ${record}/entry_points.txt CONTENT "${entry_points}\n")
  # A link, since a wheel leaves out any folder whose name ends in .dist-info.
  install(DIRECTORY ${record} DESTINATION python/records)
  install(CODE "file(CREATE_LINK ../records/${name}
    \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/python/${folder}/${name}-${version}.dist-info\" SYMBOLIC)")
endfunction()

foothill_add_distribution(site-packages foothill_toolkit ${PROJECT_VERSION} "Foothill's install"
                          "[pytest11]\nfoothill = foothill.pytest_plugin")
# The version is that of the torch which the stand-in is tested with.
foothill_add_distribution(pytorch torch_npu 2.10.0 "Foothill's stand-in, which uses no NPU"
                          "[torch.backends]\ntorch_npu = torch_npu:_autoload")
