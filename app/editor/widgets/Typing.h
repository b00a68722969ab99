#pragma once

namespace tileweld {

/// A field hands over what was typed when it loses the focus. A shortcut or a click on a tab does not take
/// the focus, so whatever saves, exports or switches maps calls this first.
void commitTyping();

} // namespace tileweld
