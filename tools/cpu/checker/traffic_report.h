// Shows the traffic by source line: as a table on standard output, a CSV file and a web page.
#pragma once

namespace cuda_kit {

void report_traffic(const char *csv_path);

}  // namespace cuda_kit
