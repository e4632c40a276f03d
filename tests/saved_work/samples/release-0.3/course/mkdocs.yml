site_name: Frozen
theme: {name: material, font: false}
plugins: [splitlab]
