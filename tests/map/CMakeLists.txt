tileweld_test_suite(map)
