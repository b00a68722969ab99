find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets)

tileweld_test_suite(editor WIDGETS LINK tileweld_editor)
