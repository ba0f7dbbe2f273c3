# frozen_string_literal: true

# The runner behind `sketchrig ruby test`.

require 'rubygems'
begin
  require 'minitest'
rescue LoadError
  abort 'Running tests needs Minitest. Install it with `gem install minitest` (on Debian: `apt install ruby-minitest`).'
end

# `require 'testup/testcase'` finds the host's version here.
$LOAD_PATH.unshift("#{__dir__}/testing/lib")
require_relative 'testing/runner'
