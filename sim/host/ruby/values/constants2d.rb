# frozen_string_literal: true

ORIGIN_2D = Geom::Point2d.new(0, 0).freeze
X_AXIS_2D = Geom::Vector2d.new(1, 0).freeze
Y_AXIS_2D = Geom::Vector2d.new(0, 1).freeze
IDENTITY_2D = Geom::Transformation2d.new.freeze
