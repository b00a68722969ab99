tileweld_test_suite(collision LINK tileweld_io)
