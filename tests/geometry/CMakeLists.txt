tileweld_test_suite(geometry LINK tileweld_io)
