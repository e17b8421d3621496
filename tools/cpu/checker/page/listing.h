// One kernel's part of the page: its source with each line's cost, and a figure for each access.
#pragma once

#include "../traffic_lines.h"

namespace cuda_kit {
namespace page {

// The page has room for only so many pictures. Offer the rows of every kernel that will be written.
void offer_pictures(Span<const Row> rows);
// Takes the rows of one kernel.
void write_kernel(Span<const Row> rows);
// Writes a link to the row's line in the kernel's source.
void write_link(const Row &row);
// Writes nothing if the page has no room for that picture.
void write_picture_link(const Worst &worst);

}  // namespace page
}  // namespace cuda_kit
