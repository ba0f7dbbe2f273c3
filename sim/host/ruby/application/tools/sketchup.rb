# frozen_string_literal: true

# The top-level helpers of SketchUp's own sketchup.rb.

$loaded_files = [] # rubocop:disable Style/GlobalVars -- SketchUp's name, which old extensions read

# @return [Boolean]
def file_loaded?(filename)
  $loaded_files.include?(filename.downcase) # rubocop:disable Style/GlobalVars
end

# @return [void]
def file_loaded(filename)
  $loaded_files |= [filename.downcase] # rubocop:disable Style/GlobalVars
end

# @return [void]
def add_separator_to_menu(menu_name)
  return if file_loaded?("separator of #{menu_name}")

  file_loaded("separator of #{menu_name}")
  UI.menu(menu_name).add_separator
end

# @return [Array, false]
def inputbox(*arguments)
  UI.inputbox(*arguments)
end

# @return [void]
def require_all(folder)
  SketchrigHost.load_extension(folder)
end

# @return [void]
def show_ruby_panel
  SKETCHUP_CONSOLE.show
end
