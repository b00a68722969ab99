tileweld_test_suite(io LINK tileweld_io)
