// Gives forms the reader's time zone, unless the address has brought one along.
"use strict";

for (const field of document.querySelectorAll("input[name=tz]")) {
  field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
}
