// The files of the servers' pages, as read-only text.
#pragma once

/// The text of a file of Files/, such as "label.html", or NULL if there is none of that name.
const char *glossa_page_file(const char *name);
