// A crontab as its bytes and the jobs in them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cron/schedule.hpp"
#include "cron/traits.hpp"
#include "io/notes.hpp"
#include "peaks/io.hpp"

namespace peaks::cron {

inline constexpr std::size_t max_jobs = 10'000;
inline constexpr std::size_t max_crontab_size = 16 << 20;

/// A line with a schedule. One that runs @reboot is none.
struct Job {
  std::size_t line = 0;
  std::size_t position = 0;  ///< Of its schedule, in the crontab's text.
  Schedule schedule;
  Traits traits;
  std::string user;
  std::string command;
  std::string zone;                ///< The CRON_TZ in force.
  std::vector<std::size_t> after;  ///< The jobs that its traits name.
};

struct Crontab {
  std::string name;
  std::string text;
  std::vector<Job> jobs;

  /// The text with each job's schedule shifted by so many minutes.
  std::string rewritten(std::span<const std::int64_t> shifts) const;
};

/// With `has_users`, a user's name stands before each command. Throws Error with the line at fault.
Crontab read_crontab(const Source& source, bool has_users, io::Notes& notes);

}  // namespace peaks::cron
