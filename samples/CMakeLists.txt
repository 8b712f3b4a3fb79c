# Samples are built against an install, not here. An install holds them, with the scripts that they
# need, in the same layout as a checkout.
install(DIRECTORY . DESTINATION share/foothill/samples
        REGEX "/samples/(\\./)?([^/]+/(build|out|input|output)|CMakeLists\\.txt)$" EXCLUDE
        PATTERN FoothillSampleConfig.cmake EXCLUDE PATTERN __pycache__ EXCLUDE)
install(FILES common/FoothillSampleConfig.cmake DESTINATION lib64/cmake)
install(PROGRAMS ../run.sh DESTINATION share/foothill)
install(FILES ../scripts/common.sh ../scripts/requirements.txt ../scripts/venv.sh
        DESTINATION share/foothill/scripts)
