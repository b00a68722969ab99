#include "editor/shell/Features.h"
#include "editor/features/Editor.h"

// Declares and calls a feature's `void installName(Needs&)`, so that a feature needs no header.
#define INSTALL(Name, Needs)                                                                                 \
    void install##Name(std::add_lvalue_reference_t<Needs>);                                                  \
    install##Name(editor)

namespace tileweld {

// Within a menu's section, and among docks that share a place, things appear in this order.
void installFeatures(Editor& editor)
{
    // First, so that no widget is measured in another style.
    INSTALL(Theme, Workbench);

    // Files and history
    INSTALL(NewMap, Workbench);
    INSTALL(FileActions, Editor);
    INSTALL(RecentFiles, Editor);
    INSTALL(Samples, Editor);
    INSTALL(Tabs, Editor);
    INSTALL(OutsideChanges, Editor);
    INSTALL(FileNotices, Editor);
    INSTALL(MissedRemaps, Editor);
    INSTALL(Autosave, Editor);
    INSTALL(MapResizing, Editor);

    // Painting, objects and layers
    INSTALL(TileTools, Editor);
    INSTALL(Clipboard, Editor);
    INSTALL(SelectionActions, Editor);
    INSTALL(ObjectActions, Editor);
    INSTALL(ObjectTools, Editor);
    INSTALL(LayerActions, Workbench);
    INSTALL(LayersPanel, Workbench);
    INSTALL(ObjectList, Editor);
    INSTALL(PropertiesPanel, Editor);
    INSTALL(ObjectLabels, Editor);
    INSTALL(LevelLinks, Editor);
    INSTALL(ClassEditor, Editor);

    // Tilesets, terrain and collision shapes
    INSTALL(TileShapes, Editor);
    INSTALL(Tilesets, Editor);
    INSTALL(RuleEditor, Editor);
    INSTALL(Ldtk, Editor);
    INSTALL(Terrain, Editor);
    INSTALL(Templates, Editor);
    INSTALL(Stamps, Workbench);
    INSTALL(AnimationEditor, Editor);
    INSTALL(CollisionSetup, Editor);
    INSTALL(Problems, Editor);
    INSTALL(Projects, Editor);
    INSTALL(Automapping, Editor);

    // Trying the collision out
    INSTALL(MethodsPanel, Workbench);
    INSTALL(DotOverlay, Editor);
    INSTALL(PlayTest, Editor);
    INSTALL(CharacterPanel, Editor);
    INSTALL(Reach, Editor);
    INSTALL(Navigation, Editor);

    // Inspecting the collision
    INSTALL(Probes, Editor);
    INSTALL(Inspector, Editor);
    INSTALL(World, Editor);

    // Export
    INSTALL(Export, Editor);
    INSTALL(PictureExport, Workbench);

    // The view and the window
    INSTALL(ViewActions, Editor);
    INSTALL(MaterialOverlay, Editor);
    INSTALL(Hover, Editor);
    INSTALL(Animation, Editor);
    INSTALL(History, Editor);
    INSTALL(StatusBar, Editor);
    INSTALL(Minimap, Editor);
    INSTALL(ActionSearch, Workbench);
    INSTALL(KeyBindings, Workbench);
    INSTALL(Help, Workbench);
    INSTALL(About, Workbench);
    INSTALL(Welcome, Editor);
}

} // namespace tileweld
