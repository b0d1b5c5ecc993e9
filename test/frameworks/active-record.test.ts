import { checkLinks } from 'spangraph/testing';
import { test } from 'vitest';

test("Active Record's finders, scopes and associations give models, whose attributes are the schema's columns", () =>
  checkLinks(`
# file: db/schema.rb
ActiveRecord::Schema.define do
  create_table "dogs" do |t|
    t.string "name"
  end
  create_table "homes" do |t|
    t.string "town"
  end
end
# file: db/migrate/001_add_age.rb
class AddAge < ActiveRecord::Migration[7.0]
  def change
    add_column :dogs, :age, :integer
  end
end
# file: config/application.rb
class << Rails.application
  def open? = true
end
# file: app/models/application_record.rb
class ApplicationRecord < ActiveRecord::Base
end
# file: app/models/kennel.rb
class Kennel < ApplicationRecord
  self.table_name = "homes"
  has_many :dogs
  has_many :keepers, through: :dogs, source: :walker
  def sweep; end
end
# file: app/models/person.rb
class Person < ApplicationRecord
  store_accessor :settings, :color
  def pay; end
end
# file: app/models/dog.rb
class Dog < ApplicationRecord
  belongs_to :kennel
  belongs_to :walker, class_name: "Person"
  # ^ references app/models/person.rb::Person
  enum :mood, [:calm, :wild], prefix: true
  delegate :sweep, to: :kennel
  scope :young, -> { where(age: 1) }
  # ^ references db/migrate/001_add_age.rb::AddAge.dogs.age
  validates :name, presence: true, if: :groom
  # ^ references db/schema.rb::dogs.name
  # ^ references app/models/dog.rb::Dog.groom
  def self.oldest = order(:age).last
  def groom = name_changed?
  # ^ calls db/schema.rb::dogs.name
end
# file: app/controllers/dogs_controller.rb
class DogsController < ApplicationController
  def update
    Dog.where(name: "a").young.oldest.kennel.sweep
    # ^ references db/schema.rb::dogs.name
    # ^ calls app/models/dog.rb::Dog.young
    # ^ calls app/models/kennel.rb::Kennel.sweep
    Kennel.includes(dogs: [:walker]).find(1).dogs.each { |dog| dog.mood_calm? }
    # ^ references app/models/dog.rb::Dog.walker
    # ^ calls app/models/dog.rb::Dog.calm
    Kennel.first.keepers.map(&:pay)
    # ^ calls app/models/person.rb::Person.pay
    Kennel.first.dogs.new.sweep
    # ^ calls app/models/kennel.rb::Kennel.sweep
    Dog.joins(:kennel).where(kennel: { town: "a" }).first(2).groom
    # ^ references db/schema.rb::homes.town
    # ^ not calls app/models/dog.rb::Dog.groom
    params.require(:person).permit(:color)
    # ^ references app/models/person.rb::Person.color
    Rails.application.open?
    # ^ calls config/application.rb::open?
  end
end
`));
