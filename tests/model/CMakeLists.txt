tileweld_test_suite(model)
