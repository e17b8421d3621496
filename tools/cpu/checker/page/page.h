// The traffic as one web page, which needs no other file, no script and no network.
#pragma once

#include "../traffic_lines.h"

namespace cuda_kit {

// Where make profile wants the page. Null if no page is wanted.
const char *page_path();
void write_traffic_page(const char *path, const std::vector<Row> &rows);

}  // namespace cuda_kit
