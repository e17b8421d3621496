#include "traffic_report.h"

#include <err.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "page/page.h"
#include "traffic_lines.h"

namespace cuda_kit {
namespace {

// Quoted if need be, and never a formula to a spreadsheet.
std::string csv_field(const std::string &text) {
  std::string field = strchr("=+-@", text[0]) != nullptr ? "./" : "";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return text.find_first_of(",\"\n") == std::string::npos ? field : '"' + field + '"';
}

void write_csv(const char *path, const std::vector<Row> &rows) {
  FILE *file = fopen(path, "w");
  if (file == nullptr) {
    warn("cannot write %s", path);
    _exit(1);
  }
  fputs(
      "kernel,file,line,load_requests,load_sectors,store_requests,store_sectors,"
      "shared_load_passes,shared_store_passes\n",
      file);
  for (const Row &row : rows) {
    if (!row.has_loads_or_stores()) continue;
    fprintf(file, "%s,%s,%d,%llu,%llu,%llu,%llu,%llu,%llu\n", csv_field(row.kernel->name).c_str(),
            csv_field(row.file).c_str(), row.line, row.loads.requests, row.loads.sectors,
            row.stores.requests, row.stores.sectors, row.loads.shared_passes,
            row.stores.shared_passes);
  }
  if (fclose(file) != 0) {
    warn("cannot write %s", path);
    _exit(1);
  }
}

void print_access(const Row &row, const char *access, const Counts &it) {
  const std::string place = words("%s:%d", row.file.c_str(), row.line);
  if (it.requests > 0) {
    const double used = ratio(it.bytes_used, it.sectors * kSectorBytes);
    printf("  %-28s global %-5s %11llu %11llu %4.0f%%\n", place.c_str(), access, it.requests,
           it.sectors, 100 * used);
  }
  if (it.shared_passes > 0) {
    printf("  %-28s shared %-5s %29s %11llu %11llu\n", place.c_str(), access, "", it.shared_passes,
           it.shared_passes - it.fewest_passes);
  }
}

void print_worst(const Worst &worst) {
  if (worst.row == nullptr) {
    puts("\nNo line costs over a tenth more sectors or passes than it needs.");
    return;
  }
  printf("\nThe worst line is %s:%d, in %s: %s %s\n", worst.row->file.c_str(), worst.row->line,
         worst.row->kernel->name.c_str(), describe_worst(worst).c_str(),
         worst.kind.is_shared ? "Pad the rows, or change the stride."
                              : "Let neighbouring threads touch neighbouring elements.");
}

void print_table(const std::vector<Row> &rows) {
  if (!has_loads_or_stores(rows)) {
    puts("\nprofile: no kernel loaded or stored global or shared memory");
    return;
  }
  printf("\n%-43s %11s %11s %5s %11s %11s\n", "kernel and line", "requests", "sectors", "used",
         "passes", "conflicts");
  const KernelTraffic *kernel = nullptr;
  for (const Row &row : rows) {
    if (!row.has_loads_or_stores()) continue;
    if (row.kernel != kernel) puts(row.kernel->name.c_str());
    kernel = row.kernel;
    print_access(row, "load", row.loads);
    print_access(row, "store", row.stores);
  }
  print_worst(worst_of(rows));
}

}  // namespace

void report_traffic(const char *csv_path) {
  const std::vector<Row> rows = traffic_rows();
  write_csv(csv_path, rows);
  print_table(rows);
  fflush(stdout);  // A page that cannot be written ends the program.
  if (page_path() != nullptr) write_traffic_page(page_path(), rows);
}

}  // namespace cuda_kit
