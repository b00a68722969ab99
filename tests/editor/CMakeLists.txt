tileweld_test_suite(editor WIDGETS LINK tileweld_editor)
