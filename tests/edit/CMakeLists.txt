tileweld_test_suite(edit LINK tileweld_edit)
